import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        double subtotal = 0;
        int items = 0;
        String more;
        do {
            System.out.print("Price and quantity: ");
            double price = sc.nextDouble();
            int qty = sc.nextInt();
            subtotal += price * qty;
            items += qty;
            System.out.print("More? (y/n) ");
            more = sc.next();
        } while (more.equals("y"));

        double shipping = 4.99;
        if (subtotal >= 50) {
            shipping = 0;
        }
        System.out.println("Items in the box: " + items);
        System.out.printf("Shipping: %.2f%n", shipping);
        System.out.printf("Order total: %.2f%n", subtotal + shipping);
    }
}
