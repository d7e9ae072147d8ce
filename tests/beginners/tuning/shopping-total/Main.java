import java.util.ArrayList;
import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        ArrayList<Double> prices = new ArrayList<>();

        System.out.println("Enter prices, 0 to finish:");
        double p = sc.nextDouble();
        while (p != 0) {
            prices.add(p);
            p = sc.nextDouble();
        }

        double total = 0;
        for (int i = 1; i < prices.size(); i++) {
            total =+ prices.get(i);
        }
        System.out.println("Items: " + prices.size());
        System.out.printf("Total: $%.2f%n", total);
    }
}
