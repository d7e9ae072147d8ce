import java.util.Random;
import java.util.Scanner;

public class Guess {
    public static void main(String[] args) {
        int secret = new Random().nextInt(1, 101);
        Scanner in = new Scanner(System.in);
        System.out.println("I am thinking of a number from 1 to 100.");
        for (int tries = 1; in.hasNextInt(); tries++) {
            int guess = in.nextInt();
            if (guess == secret) {
                System.out.println("Yes! That took " + tries + " tries.");
                return;
            }
            System.out.println(guess < secret ? "Higher." : "Lower.");
        }
    }
}
