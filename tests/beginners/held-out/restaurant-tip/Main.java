import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        System.out.print("Bill amount: ");
        double bill = input.nextDouble();
        System.out.print("Tip percent: ");
        int percent = input.nextInt();

        double tip = bill * (percent / 100);
        double total = bill + tip;

        System.out.printf("Tip: %.2f\n", tip);
        System.out.printf("Total: %.2f\n", bill);
    }
}
