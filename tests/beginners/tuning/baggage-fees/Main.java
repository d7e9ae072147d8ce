import java.util.Scanner;

public class Main {
    static int bagFee(double kg) {
        if (kg <= 23) {
            return 0;
        } else if (kg <= 32) {
            return 40;
        } else if (kg > 32) {
            return 100;
        }
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Number of bags: ");
        int bags = sc.nextInt();
        int fees = 0;
        for (int i = 1; i < bags; i++) {
            System.out.print("Weight of bag " + i + ": ");
            fees += bagFee(sc.nextDouble());
        }
        System.out.println("Excess baggage: $" + fees);
    }
}
