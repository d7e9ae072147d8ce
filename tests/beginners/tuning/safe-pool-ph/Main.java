import java.util.Scanner;

public class Main
{
    public static void main(String[] args)
    {
        Scanner scan = new Scanner(System.in);
        System.out.print("pH reading: ");
        double ph = scan.nextDouble();

        if (7.2 <= ph <= 7.8)
            System.out.println("The water is fine.");
        else if (ph < 7.2)
            System.out.println("Too acidic.");
        else
            System.out.println("Too alkaline.");
    }
}
