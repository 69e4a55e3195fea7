"""A small Boggle game in Tk, for Wine, which has no browser. It logs each word that it is given."""

import sys
import tkinter

ROWS, PITCH = ["PERS", "LATG", "SIÑE", "TERS"], 90

window = tkinter.Tk()
window.title("tk game")
window.geometry("+200+100")
canvas = tkinter.Canvas(window, width=4 * PITCH, height=4 * PITCH, background="#345")
box, count = tkinter.Entry(window, font=("Arial", 18)), tkinter.Label(window, font=("Arial", 18))
for widget in (canvas, box, count):
    widget.pack()
tiles, path = {}, []
for row, letters in enumerate(ROWS):
    for column, letter in enumerate(letters):
        x, y = column * PITCH, row * PITCH
        tiles[row, column] = canvas.create_rectangle(x + 6, y + 6, x + PITCH - 6, y + PITCH - 6, fill="ivory")
        canvas.create_text(x + PITCH / 2, y + PITCH / 2, text=letter, font=("Arial", -48, "bold"))


def log(word):
    with open(sys.argv[1], "a", encoding="utf-8") as file:
        print(word, file=file)
    count.configure(text=word)


def reach(event):
    place = event.y // PITCH, event.x // PITCH
    if place in tiles and place not in path:
        path.append(place)
        canvas.itemconfigure(tiles[place], fill="orange")


def release(_):
    log("".join(ROWS[row][column] for row, column in path).lower())
    while path:
        canvas.itemconfigure(tiles[path.pop()], fill="ivory")


def enter(_):
    log(box.get())
    box.delete(0, "end")


canvas.bind("<Button-1>", reach)
canvas.bind("<B1-Motion>", reach)
canvas.bind("<ButtonRelease-1>", release)
box.bind("<Return>", enter)
box.focus_force()
window.mainloop()
