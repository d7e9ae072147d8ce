import java.util.Scanner;

public class Main
{
    // 2.00 for the first hour, 1.50 for each hour after, never more than 12.00
    public static double fee(int hours)
    {
        double amount = 2.00 + hours * 1.50;
        return Math.max(amount, 12.00);
    }

    public static void main(String[] args)
    {
        Scanner scan = new Scanner(System.in);
        System.out.print("Hours parked: ");
        int h = scan.nextInt();
        System.out.printf("Fee: %.2f%n", fee(h));
    }
}
