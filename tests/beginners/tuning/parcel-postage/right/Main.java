import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Weight in kg: ");
        double kg = sc.nextDouble();
        System.out.print("Express (y/n)? ");
        String express = sc.next();

        double cost;
        if (kg <= 2) {
            cost = 3.50;
        } else if (kg <= 5) {
            cost = 6.00;
        } else {
            cost = 11.00;
        }
        if (express.equals("y")) {
            cost = cost + 4;
        }
        System.out.printf("Postage: %.2f%n", cost);
    }
}
