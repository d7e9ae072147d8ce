import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        int secret = 37;
        int tries = 1;
        int guess = 0;

        while (guess != secret) {
            System.out.print("Your guess: ");
            guess = input.nextInt();
            tries++;
            if (guess <= secret) {
                System.out.println("Too low");
            } else if (guess > secret) {
                System.out.println("Too high");
            }
        }
        System.out.println("Correct! You needed " + tries + " tries.");
    }
}
