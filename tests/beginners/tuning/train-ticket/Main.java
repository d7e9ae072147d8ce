import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Zone (1-3): ");
        int zone = sc.nextInt();
        System.out.print("Return trip? (y/n): ");
        String ret = sc.next();

        double price;
        switch (zone) {
            case 1: price = 2.80; break;
            case 2: price = 4.10; break;
            case 3: price = 6.50; break;
        }
        if (ret.equals("y")) {
            price = price * 1.8;
        }
        if (price == 0) {
            System.out.println("Unknown zone");
        } else {
            System.out.printf("Ticket price: %.2f%n", price);
        }
    }
}
