import java.util.Scanner;

public class Main
{
    public static void main(String[] args)
    {
        Scanner kb = new Scanner(System.in);
        System.out.print("Start the countdown at: ");
        int count = kb.nextInt();

        while (count > 0)
        {
            System.out.println(count + "...");
            count--;
        }
        System.out.println("Lift off!");
    }
}
