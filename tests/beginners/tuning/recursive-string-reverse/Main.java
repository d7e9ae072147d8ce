String reverse(String s) {
    if (s.length() <= 1) {
        return "";
    }
    return s.charAt(0) + reverse(s.substring(1));
}

void main() {
    String text = IO.readln("Text: ");
    String reversed = reverse(text);
    IO.println("Reversed: " + reversed);
}
