import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Salesperson: ");
        String name = in.next();
        System.out.print("Sales this month: ");
        double sales = in.nextDouble();

        double pay = 1500;
        if (sales > 10000) {
            double bonus = (sales - 10000) * 0.05;
            System.out.printf("Bonus: %.2f%n", bonus);
        }
        System.out.printf("%s earns %.2f%n", name, pay);
    }
}
