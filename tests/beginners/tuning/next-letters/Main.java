import java.util.Scanner;

public class Main
{
   public static void main(String[] args)
   {
      Scanner console = new Scanner(System.in);
      System.out.print("Letter: ");
      char letter = console.next().charAt(0);
      System.out.print("How many: ");
      int howMany = console.nextInt();

      System.out.print("After " + letter + " comes:");
      for (int k = 1; k <= howMany; k++)
      {
         System.out.print(" " + (letter + k));
      }
      System.out.println();
   }
}
