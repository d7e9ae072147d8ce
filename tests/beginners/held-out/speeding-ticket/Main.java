import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner scnr = new Scanner(System.in);
        int limit;
        int speed;

        System.out.print("Speed limit: ");
        limit = scnr.nextInt();
        System.out.print("Your speed: ");
        speed = scnr.nextInt();

        if (speed > limit); {
            int fine = 50 + 5 * (speed - limit);
            System.out.println("You were speeding. Fine: $" + fine);
        }
        System.out.println("Drive safely!");
    }
}
