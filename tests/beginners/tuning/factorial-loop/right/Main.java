import java.util.Scanner;

public class Main
{
    public static void main(String[] args)
    {
        Scanner s = new Scanner(System.in);
        System.out.print("Enter a number: ");
        int num = s.nextInt();
        long fact = 1;
        int i = 1;
        while(i <= num)
        {
            fact = fact * i;
            i++;
        }
        System.out.println(num + "! = " + fact);
    }
}
