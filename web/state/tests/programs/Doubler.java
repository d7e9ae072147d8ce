void main() {
    int n = Integer.parseInt(IO.readln("Number? "));
    int twice = n + 2;
    IO.println("Twice: " + twice);
    IO.println("Bye");
}
