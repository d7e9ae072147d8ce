import java.util.Scanner;

public class Main {

    public static double exchange(double amount, double fee, double rate) {
        return (amount - fee) * rate;
    }

    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        System.out.print("Dollars to change: ");
        double dollars = keyboard.nextDouble();
        System.out.print("Currency (EUR, GBP, JPY): ");
        String code = keyboard.next().toUpperCase();

        double rate;
        if (code.equals("EUR")) rate = 0.92;
        else if (code.equals("GBP")) rate = 0.79;
        else rate = 150;

        double fee = 4;
        if (dollars >= 500) fee = 0;

        double result = exchange(dollars, fee, rate);
        System.out.printf("You receive %.2f %s%n", result, code);
    }
}
