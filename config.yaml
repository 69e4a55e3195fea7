# The default settings of boggle-assist.
#
# A flag overrides --config FILE, which overrides your own file, which overrides this one.
# `boggle-assist settings init` starts your file; `boggle-assist settings` shows what is in force.
# Where a value is null, the game decides, or there is no limit.

version: 2

# --- Words ---

# auto recognises the game from the board, and is Boggle if nothing shows another. Or name it:
# boggle, bigboggle, wordhunt, wordblitz, ruzzle, wordament, squaredle, spellcast, friends, party, superbig,
# or one of yours from `games`.
game: auto
# How much of the shipped list counts: common, standard or wide.
words: null
# A word file to use instead. A relative path starts from the folder of the settings file.
dictionary: null
# The board's alphabet, and the spelling rules for that file:
# en, de, fr, es, nl or pl. With a dictionary, also it, pt, sv, da, nb, fi, cs, tr, ru or el.
language: en
min_length: null
max_length: null
# How words are listed: score, length, alpha, or finger (related words together, by points for the effort).
sort: score
# Show and enter the slurs in the shipped list. Your own dictionary is never filtered.
allow_slurs: false

# --- Reading the screen ---

# builtin, tesseract, or auto: built-in, with Tesseract's opinion on doubtful tiles if it is installed.
ocr: builtin
# Look only here: LEFT,TOP,WIDTH,HEIGHT, or a name saved with `boggle-assist region`.
region: null
# Look only at this monitor, counted from 1.
monitor: null
# Seconds to wait before capturing.
delay: 0
# The longest wait, in seconds, for you to switch to the game.
countdown: 10

# --- Entering words ---

# type, drag, click, or auto: play finds out which the game takes.
input: auto
# What ends a clicked word: auto, enter, last (the last tile again), or a button at "X,Y".
submit: auto
# score, length, or rate (most points a second).
order: score
# The most words, the most seconds, and the most points for one play.
limit: null
seconds: null
points: null
# Seconds on each tile where the game cannot be watched. Browsers merge faster pointer moves.
tile_delay: 0.05
# Move on when a tile lights. With false, each tile gets tile_delay, which is faster where the picture lags.
watch_tiles: true
# Extra seconds after each word, for a game that checks words on a server.
word_delay: 0
# How long a covered board may stay away before it counts as gone.
cover_seconds: 10

# --- app and watch ---

# Draw the best word over the board. Where that cannot be done, the app's page or the terminal shows it.
# The app does so unless you set this yourself.
overlay: false
# A function key, esc, pause, home, end, pageup, pagedown, insert, or ctrl/alt/shift/super+letter.
keys:
  solve: f8
  play: f9
  stop: esc
  previous: f6
  next: f7
  # With the overlay: the game refused that word; hide the hint; correct a tile.
  refused: f4
  hide: f10
  correct: f2

# --- Your own games ---
#
#   games:
#     club:
#       based_on: boggle
#       min_length: 4
#       points: {4: 1, 6: 3, 8: 10}
#       word_delay: 0.2
games: {}
