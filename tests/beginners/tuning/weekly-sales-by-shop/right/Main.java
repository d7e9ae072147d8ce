import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Shops and days: ");
        int shops = sc.nextInt();
        int days = sc.nextInt();
        int[][] sales = new int[shops][days];
        for (int s = 0; s < shops; s++) {
            System.out.print("Sales of shop " + (s + 1) + ": ");
            for (int d = 0; d < days; d++) {
                sales[s][d] = sc.nextInt();
            }
        }

        int shopTotal = 0;
        int grandTotal = 0;
        for (int s = 0; s < shops; s++) {
            shopTotal = 0;
            for (int d = 0; d < days; d++) {
                shopTotal += sales[s][d];
            }
            System.out.println("Shop " + (s + 1) + " sold " + shopTotal);
            grandTotal += shopTotal;
        }
        System.out.println("All shops: " + grandTotal);
    }
}
