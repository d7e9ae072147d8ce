void main() {
    String name = "Ada";
    IO.println("Hello, " + name + "!");
    for (int length = 1; length <= name.length(); length++) {
        IO.println(name.substring(0, length));
    }
}
