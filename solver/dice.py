"""Rolls the real games' dice."""

from random import Random

from solver.board import Board, Tile

# Q is the Qu face.
DICE = {
    "classic": "AACIOT ABILTY ABJMOQ ACDEMP ACELRS ADENVZ AHMORS BIFORX "
    "DENOSW DKNOTU EEFHIY EGINTV EGKLUY EHINPS ELPSTU GILRUW",
    "new": "AAEEGN ABBJOO ACHOPS AFFKPS AOOTTW CIMOTU DEILRX DELRVY "
    "DISTTY EEGHNW EEINSU EHRTVW EIOSST ELRTTY HIMNQU HLNNRZ",
    "big": "AAAFRS AAEEEE AAFIRS ADENNN AEEEEM AEEGMU AEGMNN AFIRSY BJKQXZ CCENST CEIILT CEILPT "
    "CEIPST DDHNOT DHHLOR DHHLOR DHLNOR EIIITT EMOTTT ENSSSU FIPRSY GORRVW IPRRRY NOOTUW OOOTTU",
}


def roll(seed: int, dice: str = "new") -> Board:
    # Python promises the same numbers in every version from random() alone, not from shuffle().
    random = Random(seed).random
    bag = DICE[dice].split()
    side = round(len(bag) ** 0.5)
    faces = [bag.pop(int(random() * len(bag)))[int(random() * 6)] for _ in range(side * side)]
    tiles = [Tile("QU" if face == "Q" else face) for face in faces]
    return Board(tuple(tuple(tiles[start : start + side]) for start in range(0, side * side, side)))
