import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Item: ");
        String item = sc.nextLine();
        System.out.print("Unit price: ");
        double price = sc.nextDouble();
        System.out.print("Quantity: ");
        int quantity = sc.nextInt();

        final double TAX_RATE = 0.06;
        double subtotal = price * quantity;
        double tax = subtotal * TAX_RATE;

        System.out.println(quantity + " x " + item);
        System.out.printf("Subtotal %8.2f%n", subtotal);
        System.out.printf("Tax      %8.2f%n", tax);
        System.out.printf("Total    %8.2f%n", subtotal + tax);
    }
}
