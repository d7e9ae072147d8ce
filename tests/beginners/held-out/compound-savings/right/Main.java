import java.util.Scanner;

public class Main
{
    public static void main(String[] args)
    {
        Scanner sc = new Scanner(System.in);
        System.out.print("Deposit: ");
        double balance = sc.nextDouble();
        System.out.print("Interest rate (%): ");
        double rate = sc.nextDouble();
        System.out.print("Years: ");
        int years = sc.nextInt();

        for (int y = 1; y <= years; y++)
        {
            double interest = balance * rate / 100;
            balance = balance + interest;
            System.out.printf("Year %d: %.2f%n", y, balance);
        }
    }
}
