import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        int total = 0;
        int days = 0;

        System.out.print("Rainfall in mm (-1 to finish): ");
        int rain = keyboard.nextInt();
        while (rain != -1) {
            total += rain;
            days++;
            System.out.print("Rainfall in mm (-1 to finish): ");
            rain = keyboard.nextInt();
        }

        if (days > 0) {
            System.out.println("Total rainfall: " + total + " mm");
            System.out.printf("Daily average: %.1f mm%n", (double) total / days);
        } else {
            System.out.println("No readings entered.");
        }
    }
}
