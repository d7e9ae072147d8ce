import java.util.Scanner;

public class Main {
    public static void makeTag(String phrase) {
        StringBuilder tag = new StringBuilder("#");
        boolean newWord = true;
        for (char c : phrase.toCharArray()) {
            if (c == ' ') {
                newWord = true;
            } else if (newWord) {
                tag.append(Character.toUpperCase(c));
            } else {
                tag.append(c);
            }
        }
        return tag.toString();
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Phrase: ");
        String tag = makeTag(in.nextLine());
        System.out.println(tag + " (" + tag.length() + " characters)");
    }
}
