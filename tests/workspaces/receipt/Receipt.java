import java.util.Scanner;

public class Receipt {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Price? ");
        double price = in.nextDouble();
        System.out.print("How many? ");
        int count = in.nextInt();
        System.out.printf("Total: %.2f%n", price + count);
    }
}
