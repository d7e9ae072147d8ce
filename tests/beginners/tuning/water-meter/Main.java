import java.util.Scanner;

public class Main
{
    static double usageCharge(int used)
    {
        int charge = 0;
        if (used > 20)
        {
            charge += (used - 20) * 2.75;
            used = 20;
        }
        charge += used * 1.35;
        return charge;
    }

    public static void main(String[] args)
    {
        Scanner sc = new Scanner(System.in);
        System.out.print("Previous reading: ");
        int previous = sc.nextInt();
        System.out.print("Current reading: ");
        int current = sc.nextInt();
        int used = current - previous;
        double standing = 6.0;
        double total = usageCharge(used);
        System.out.println("Water used: " + used + " m3");
        System.out.printf("Standing charge: %.2f%n", standing);
        System.out.printf("Total bill: %.2f%n", total);
    }
}
