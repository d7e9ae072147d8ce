import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Weight of parcel (kg): ");
        double weight = sc.nextDouble();
        System.out.print("Express? (y/n): ");
        char express = sc.next().charAt(0);

        // every started kilo is charged
        int kilos = (int) Math.round(weight);
        double price = 2.50 + kilos * 1.20;
        if (express == 'y' || express == 'Y')
            price = price + 5;

        System.out.println("Charged weight: " + kilos + " kg");
        System.out.printf("Postage: %.2f%n", price);
    }
}
