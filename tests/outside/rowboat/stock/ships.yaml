dinghy: {hp: 20, speed: 5, rowers: 1}
longboat: {hp: 40, speed: 4, rowers: 3}
