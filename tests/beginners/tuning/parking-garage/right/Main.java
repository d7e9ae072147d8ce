import java.util.Scanner;

public class Main
{
    static final double DAILY_MAX = 18.0;

    public static double charge(int hours)
    {
        double fee = 3.0;
        if (hours > 2)
        {
            fee += (hours - 2) * 1.5;
        }
        return Math.min(fee, DAILY_MAX);
    }

    public static void main(String[] args)
    {
        Scanner kb = new Scanner(System.in);
        double takings = 0;
        for (int car = 1; car <= 3; car++)
        {
            System.out.print("Hours parked for car " + car + ": ");
            int h = kb.nextInt();
            System.out.printf("Charge: %.2f\n", charge(h));
            takings += charge(h);
        }
        System.out.printf("Total takings: %.2f\n", takings);
    }
}
