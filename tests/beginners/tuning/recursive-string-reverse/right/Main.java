String reverse(String s) {
    if (s.length() <= 1) {
        return s;
    }
    return reverse(s.substring(1)) + s.charAt(0);
}

void main() {
    String text = IO.readln("Text: ");
    String reversed = reverse(text);
    IO.println("Reversed: " + reversed);
}
