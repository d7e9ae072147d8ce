import java.util.Scanner;

public class Door {
    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        String secret = "sesame";
        for (int tries = 0; tries < 3; tries++) {
            System.out.print("Word? ");
            String word = keyboard.nextLine();
            if (word.equals(secret)) {
                System.out.println("Open.");
                return;
            }
        }
        System.out.println("Locked.");
    }
}
