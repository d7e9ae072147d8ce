import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        final int FREE_MINUTES = 200;
        final int FREE_TEXTS = 100;
        System.out.print("Minutes used: ");
        int minutes = sc.nextInt();
        System.out.print("Texts sent: ");
        int texts = sc.nextInt();

        double bill = 15.0;
        if (minutes > FREE_MINUTES) {
            bill += (minutes - FREE_MINUTES) * 0.10;
        }
        else if (texts > FREE_TEXTS) {
            bill += (texts - FREE_TEXTS) * 0.05;
        }
        double tax = bill * 0.8;
        System.out.printf("Before tax: $%.2f%n", bill);
        System.out.printf("Tax (8%%): $%.2f%n", tax);
        System.out.printf("Total: $%.2f%n", bill + tax);
    }
}
