import java.util.Scanner;

public class Main
{
    public static void main(String[] args)
    {
        Scanner keyboard = new Scanner(System.in);

        System.out.print("Deposit: ");
        double principal = keyboard.nextDouble();
        System.out.print("Yearly rate in percent: ");
        double rate = keyboard.nextDouble();
        System.out.print("Years: ");
        int years = keyboard.nextInt();

        double amount = principal * Math.pow(1 + rate / 100, years);
        double interest = amount - principal;

        System.out.printf("Final amount: %.2f\n", amount);
        System.out.printf("Interest earned: %.2f\n", interest);
    }
}
