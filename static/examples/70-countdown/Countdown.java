import java.util.Scanner;

public class Countdown {
    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        System.out.print("From? ");
        int from = keyboard.nextInt();
        // Count down here.
        System.out.println("Lift-off!");
    }
}
