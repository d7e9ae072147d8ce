import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        System.out.print("Units used this month: ");
        int units = input.nextInt();
        double bill;

        // first 100 units 0.12, next 200 units 0.15, the rest 0.20
        if (units <= 100) {
            bill = units * 0.12;
        } else if (units <= 300) {
            bill = 100 * 0.12 + (units - 100) * 0.15;
        } else {
            bill = 100 * 0.12 + 200 * 0.15 + (units - 300) * 0.20;
        }
        bill = bill + 8.50;
        System.out.printf("Amount due: $%.2f%n", bill);
    }
}
