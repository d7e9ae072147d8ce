import java.util.Scanner;

public class Main
{
    public static void main(String[] args)
    {
        Scanner reader = new Scanner(System.in);
        System.out.print("Enter a positive number: ");
        int number = reader.nextInt();
        int count = 0;
        System.out.print("Divisors:");
        for (int d = 1; d <= number; d++)
        {
            if (number % d == 0)
            {
                System.out.print(" " + d);
                count++;
            }
        }
        System.out.println();
        System.out.println(number + " has " + count + " divisors");
    }
}
