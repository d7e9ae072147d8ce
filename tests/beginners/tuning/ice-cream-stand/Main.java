import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner scan = new Scanner(System.in);
        System.out.print("Scoops: ");
        int scoops = scan.nextInt();
        System.out.print("Cone or tub (c/t): ");
        char holder = scan.next().charAt(0);
        System.out.print("Money given: ");
        double paid = scan.nextDouble();

        double price = scoops * 1.5;
        if (holder == "c") {
            price = 0.5;
        }
        System.out.printf("Price: %.2f%n", price);
        if (paid < price) {
            System.out.println("That is not enough");
        } else {
            System.out.printf("Change: %.2f%n", paid - price);
        }
    }
}
