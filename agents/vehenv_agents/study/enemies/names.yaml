# A character's name is one of `given` and one of `family`, which is one of `start` joined to one of `end`.
given: [Abrel, Adisa, Aldric, Anwe, Basko, Berrin, Brisa, Cadoc, Calla, Corvin, Dagny, Davor, Delphi, Edda, Emeric, Eskil,
  Fenna, Ferro, Galen, Greta, Hask, Hesper, Idris, Ilka, Imre, Jessamy, Joren, Juno, Kesh, Kiro, Lask, Liora, Lucan, Maro,
  Merrit, Mirel, Nadir, Nessa, Nilo, Odile, Orrin, Osha, Pell, Petra, Quill, Rafe, Renna, Rook, Sable, Senna, Soren, Tamsin,
  Tarek, Tovi, Ulla, Umber, Vashti, Verrin, Wick, Wren, Xanthe, Yara, Yusko, Zabel, Zev]
start: [Ash, Black, Brack, Brine, Cinder, Cold, Crow, Dun, Ember, Fal, Flint, Gale, Grim, Hal, Harrow, Iron, Kel, Lark, Mar,
  Mor, Night, Pike, Quar, Rime, Rust, Salt, Slate, Sor, Storm, Tal, Thorn, Tor, Var, Vel, Wex, Yar]
end: [ack, ane, barrow, bolt, cask, dock, fell, gast, helm, ick, keel, latch, mere, nock, quist, rick, scar, spar, tide,
  vane, ward, wick, yard]
