import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        int total = 0;
        int days = 0;

        System.out.print("Rainfall (-1 to stop): ");
        int rain = keyboard.nextInt();
        while (rain != -1) {
            total += rain;
            days++;
            System.out.print("Rainfall (-1 to stop): ");
            rain = keyboard.nextInt();
        }

        if (days == 0) {
            System.out.println("No data");
        }
        else {
            double avg = (double) total / days;
            System.out.printf("Average rainfall: %.1f mm%n", avg);
        }
    }
}
