import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        System.out.print("Message: ");
        String message = input.nextLine();
        System.out.print("Word to hide: ");
        String word = input.nextLine();

        String stars = "";
        for (int i = 0; i < word.length(); i++) {
            stars += "*";
        }
        if (message.contains(word)) {
            message.replace(word, stars);
            System.out.println("Filtered: " + message);
        } else {
            System.out.println("Nothing to hide");
        }
    }
}
