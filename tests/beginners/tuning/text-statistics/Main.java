import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.println("Enter some text:");
        String text = sc.next();
        int letters = 0, sentences = 0;
        int words = 1;

        for (int i = 0; i < text.length(); i++) {
            char ch = text.charAt(i);
            if (Character.isLetter(ch))
                letters++;
            else if (ch == ' ')
                words++;
            else if (ch == '.' || ch == '!')
                sentences++;
        }
        System.out.println("Letters: " + letters);
        System.out.println("Words: " + words);
        System.out.println("Sentences: " + sentences);
    }
}
