import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner reader = new Scanner(System.in);
        System.out.print("Bill amount: ");
        double bill = reader.nextDouble();
        System.out.print("Tip percent: ");
        int percent = reader.nextInt();
        System.out.print("Number of diners: ");
        int diners = reader.nextInt();

        double tip = percent / 100 * bill;
        double total = bill + tip;

        System.out.printf("Tip: %.2f\n", tip);
        System.out.printf("Total: %.2f\n", total);
        System.out.printf("Each pays: %.2f\n", total / diners);
    }
}
