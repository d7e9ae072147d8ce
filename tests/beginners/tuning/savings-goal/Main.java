import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner console = new Scanner(System.in);
        System.out.print("Price of the bike: ");
        double price = console.nextDouble();
        System.out.print("Already saved: ");
        double saved = console.nextDouble();
        System.out.print("Pocket money per week: ");
        double weekly = console.nextDouble();

        int weeks = 1;
        while (saved < price) {
            saved += weekly;
            weeks++;
        }
        double spare = price - saved;
        System.out.println("You can buy it after " + weeks + " weeks");
        System.out.printf("You will have %.2f to spare%n", spare);
    }
}
