import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("How many cups? ");
        int cups = in.nextInt();
        in.nextLine();
        System.out.print("Size (small/large): ");
        String size = in.nextLine();

        double price;
        if (size.equals("large")) {
            price = 3.75;
        }
        else {
            price = 2.50;
        }
        System.out.printf("That will be $%.2f%n", cups * price);
    }
}
