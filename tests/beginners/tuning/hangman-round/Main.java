import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        String secret = "letter";
        StringBuilder shown = new StringBuilder("------");
        int lives = 3;

        while (lives > 0 && !shown.toString().equals(secret)) {
            System.out.print(shown + "  Guess: ");
            char guess = in.next().charAt(0);
            boolean found = false;
            for (int i = 0; i < secret.length(); i++) {
                if (secret.charAt(i) == guess) {
                    shown.setCharAt(i, guess);
                    found = true;
                    break;
                }
            }
            if (!found) {
                lives--;
                System.out.println("Wrong! Lives left: " + lives);
            }
        }
        if (lives > 0) System.out.println("You got it: " + secret);
        else System.out.println("Game over");
    }
}
