import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner scanner = new Scanner(System.in);
        System.out.println("Enter a message:");
        String message = scanner.nextLine();
        System.out.println("Word to hide:");
        String secret = scanner.nextLine();

        if (message.contains(secret)) {
            message = message.replace(secret, "****");
            System.out.println(message);
        } else {
            System.out.println("Nothing to hide.");
        }
    }
}
