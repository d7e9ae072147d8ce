import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        System.out.print("Text: ");
        String text = keyboard.nextLine();
        System.out.print("Letter: ");
        char letter = keyboard.nextLine().charAt(0);

        int times = 0;
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) == letter) {
                times++;
            }
        }
        System.out.println("'" + letter + "' appears " + times + " times");
    }
}
