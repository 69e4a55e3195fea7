# Every key that this release read, with no version line, as a person might leave it.
game: Spellcast   # our own game, from before there was a preset of that name
words: standard
dictionary: null
language: en
min_length: 3
max_length: 12
sort: finger
allow_slurs: false

ocr: auto
region: écran
monitor: null
delay: 0.5
countdown: 5

input: auto
submit: auto
order: rate
limit: 40
seconds: 75
tile_delay: 0.08
watch_tiles: false
words_ahead: 5
word_delay: 0.1
cover_seconds: 20

overlay: true
keys:
  solve: F2       # so `correct` has no key
  play: ctrl+alt+p
  stop: pause
  previous: pageup
  next: pagedown
  refused: f3
  hide: shift+f10

games:
  Spellcast:
    min_length: 4
  party:
  friends:
    based_on: friends
    seconds: 90
  wordhunt: {min_length: 5}
  café:
    based_on: superbig
    min_length: 2
    max_length: 9
    q_is_qu: false
    points: {2: 1, 5: 4}
    points_step: 2
    letter_values: {AEIOU: 1, PLT: 3}
    tile_values: {QU: 10}
    length_in_tiles: true
    bonuses: true
    multipliers: {2: 1, 4: 1.5}
    length_power: 1.2
    words: common
    seconds: 60
    input: click
    note: le mardi
    dictionary: mots.txt
    language: fr
    region: 10,20,300,300
    submit: last
    order: length
    tile_delay: 0.1
    watch_tiles: true
    word_delay: 0.3
