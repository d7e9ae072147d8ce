import java.util.Scanner;

public class Main {

    public static double applyDiscount(double price, int percent) {
        price = price - price * percent / 100;
        return price;
    }

    public static void main(String[] args) {
        Scanner scnr = new Scanner(System.in);
        System.out.print("Price: ");
        double price = scnr.nextDouble();
        System.out.print("Discount in percent: ");
        int percent = scnr.nextInt();

        applyDiscount(price, percent);

        System.out.printf("You pay %.2f%n", price);
    }
}
