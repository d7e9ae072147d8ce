import java.util.Scanner;

public class Main
{
    public static void main(String[] args)
    {
        Scanner kb = new Scanner(System.in);
        double total = 0;
        do
        {
            System.out.print("(s)hirt, (t)rousers, (c)oat or (e)nd: ");
            char code = kb.next().charAt(0);
            if (code == 's')
                total += 2.5;
            else if (code == 't')
                total += 4;
            else if (code == 'c')
                total += 9.75;
            else if (code != 'e')
                System.out.println("We do not clean that");
        } while (code != 'e');
        System.out.printf("Laundry bill: %.2f%n", total);
    }
}
