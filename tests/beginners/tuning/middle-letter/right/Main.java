import java.util.Scanner;

public class Main
{
    public static void main(String[] args)
    {
        Scanner keyboard = new Scanner(System.in);
        System.out.print("Enter a word: ");
        String word = keyboard.next();
        int len = word.length();

        char first = word.charAt(0);
        char middle = word.charAt(len / 2);
        char last = word.charAt(len - 1);

        System.out.println("First letter: " + first);
        System.out.println("Middle letter: " + middle);
        System.out.println("Last letter: " + last);
    }
}
