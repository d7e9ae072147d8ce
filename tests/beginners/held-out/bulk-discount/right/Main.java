import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Quantity: ");
        int qty = in.nextInt();
        double cost = qty * 4.0;

        if (qty >= 10) {
            System.out.println("You get a 10% discount!");
            cost = cost * 0.9;
        }

        System.out.printf("You pay %.2f%n", cost);
    }
}
