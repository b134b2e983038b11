std = "lua54"
max_line_length = 100
read_globals = {"game", "refuse", "vec"}

files["**/tests"] = {
  read_globals = {"add_player", "expect", "pass", "refusal", "remove_player", "test"},
}
