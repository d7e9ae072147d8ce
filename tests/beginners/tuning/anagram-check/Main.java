import java.util.Arrays;
import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        System.out.print("First word: ");
        String word1 = input.next();
        System.out.print("Second word: ");
        String word2 = input.next();

        char[] letters1 = word1.toLowerCase().toCharArray();
        char[] letters2 = word2.toLowerCase().toCharArray();
        Arrays.sort(letters1);
        Arrays.sort(letters1);

        if (letters1.equals(letters2)) {
            System.out.println(word1 + " and " + word2 + " are anagrams");
        } else {
            System.out.println(word1 + " and " + word2 + " are not anagrams");
        }
    }
}
