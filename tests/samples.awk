# Prints the C++ samples of a Markdown page as one source file.
/^```/ {
  inside = ($0 == "```cpp")
  if (inside) printf "#line %d \"%s\"\n", NR + 1, FILENAME
  next
}
inside
