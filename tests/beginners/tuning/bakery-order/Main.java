import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner myScanner = new Scanner(System.in);
        System.out.print("How many muffins? ");
        int muffins = myScanner.nextInt();

        int boxes = muffins % 6;
        int loose = muffins / 6;
        double cost = boxes * 9.00 + loose * 1.75;

        System.out.println("Boxes of six: " + boxes);
        System.out.println("Loose muffins: " + loose);
        if (muffins >= 24) {
            System.out.println("10% off for a big order");
            cost = cost - 0.10;
        }
        System.out.printf("Please pay $%.2f\n", cost);
    }
}
